<?xml version="1.0" encoding="UTF-8"?>
<style-scheme id="gpss-dark" name="GPSS dark" parent-scheme="Adwaita-dark" version="1.0">
  <style name="gpss:comment" foreground="#9a9996"/>
  <style name="gpss:string" foreground="#8ff0a4"/>
  <style name="gpss:number" foreground="#ffbe6f"/>
  <style name="gpss:label" foreground="#ffffff" bold="true"/>
  <style name="gpss:block" foreground="#80b7f5" bold="true"/>
  <style name="gpss:command" foreground="#dc8add" bold="true"/>
  <style name="gpss:word" foreground="#ff8fb3"/>
  <style name="gpss:sna" foreground="#5bc8af"/>
  <style name="gpss:procedure" foreground="#f8e45c"/>
  <style name="line-numbers" foreground="#9a9996"/>
</style-scheme>
