<?xml version="1.0" encoding="UTF-8"?>
<component type="desktop-application">
  <id>app.gridlight.Gridlight</id>
  <name>Gridlight</name>
  <summary>Draw tile maps and play Tron on them</summary>
  <metadata_license>MIT</metadata_license>
  <project_license>MIT AND OFL-1.1</project_license>
  <description>
    <p>
      Draw mazes and arenas with keys, doors and portals, and see at once whether they can be won.
      Ride them with up to four people or bots, and let the coach show where a round was lost.
    </p>
  </description>
  <launchable type="desktop-id">gridlight.desktop</launchable>
  <provides>
    <binary>gridlight</binary>
  </provides>
  <supports>
    <control>keyboard</control>
    <control>pointing</control>
    <control>gamepad</control>
  </supports>
  <content_rating type="oars-1.1"/>
</component>
