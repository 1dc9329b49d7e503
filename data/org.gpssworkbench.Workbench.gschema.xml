<?xml version="1.0" encoding="UTF-8"?>
<schemalist>
  <enum id="org.gpssworkbench.Workbench.Style">
    <value nick="system" value="0"/>
    <value nick="light" value="1"/>
    <value nick="dark" value="2"/>
  </enum>
  <schema id="org.gpssworkbench.Workbench" path="/org/gpssworkbench/Workbench/">
    <key name="style" enum="org.gpssworkbench.Workbench.Style">
      <default>'system'</default>
      <summary>Light or dark style</summary>
    </key>
    <key name="font" type="s">
      <default>'Monospace 10'</default>
      <summary>The editor's font, as a Pango description</summary>
    </key>
    <key name="zoom" type="i">
      <default>0</default>
      <summary>Points added to the size of the editor's font</summary>
    </key>
    <key name="live" type="b">
      <default>false</default>
      <summary>Whether the model runs again as it is typed</summary>
    </key>
    <key name="restore-session" type="b">
      <default>true</default>
      <summary>Whether the files of last time open at the start</summary>
    </key>
    <key name="gpss-world-faults" type="b">
      <default>false</default>
      <summary>Whether models give GPSS World's digits even where they are wrong, unless their own settings say otherwise</summary>
    </key>
    <key name="code-page" type="s">
      <choices>
        <choice value="CP1251"/>
        <choice value="CP866"/>
        <choice value="KOI8-U"/>
        <choice value="CP1250"/>
        <choice value="CP1252"/>
      </choices>
      <default>'CP1251'</default>
      <summary>The encoding of text files that are not Unicode</summary>
    </key>
    <key name="allowed-folders" type="as">
      <default>[]</default>
      <summary>Folders that models may read and write, besides their own</summary>
    </key>
    <key name="recent-files" type="as">
      <default>[]</default>
      <summary>The URIs of the files opened lately, newest first</summary>
    </key>
  </schema>
</schemalist>
