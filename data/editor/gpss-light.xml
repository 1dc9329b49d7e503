<?xml version="1.0" encoding="UTF-8"?>
<style-scheme id="gpss-light" name="GPSS light" parent-scheme="Adwaita" version="1.0">
  <style name="gpss:comment" foreground="#6a6e73"/>
  <style name="gpss:string" foreground="#1c7a43"/>
  <style name="gpss:number" foreground="#9c4a00"/>
  <style name="gpss:label" foreground="#241f31" bold="true"/>
  <style name="gpss:block" foreground="#1a5fb4" bold="true"/>
  <style name="gpss:command" foreground="#813d9c" bold="true"/>
  <style name="gpss:word" foreground="#a51d5d"/>
  <style name="gpss:sna" foreground="#00707a"/>
  <style name="gpss:procedure" foreground="#7a5c00"/>
  <style name="line-numbers" foreground="#6a6e73"/>
</style-scheme>
