<!-- The UVs of a rectangle, a disk and a sphere. -->
<scene version="3.0.0">
  <include filename="parts/camera.xml"/>
  <include filename="parts/floor.xml"/>
  <include filename="parts/lights.xml"/>
  <bsdf type="diffuse" id="lettered">
    <texture name="reflectance" type="bitmap">
      <string name="filename" value="parts/letter.png"/>
    </texture>
  </bsdf>
  <shape type="rectangle">
    <transform name="to_world">
      <scale value="0.55"/>
      <rotate y="1" angle="10"/>
      <translate value="-1.3, 0.9, 0"/>
    </transform>
    <ref id="lettered"/>
  </shape>
  <shape type="disk">
    <transform name="to_world">
      <scale value="0.55, 0.8, 1"/>
      <rotate y="1" angle="-10"/>
      <translate value="0, 0.9, 0"/>
    </transform>
    <ref id="lettered"/>
  </shape>
  <shape type="sphere">
    <transform name="to_world">
      <scale value="0.55"/>
      <rotate y="1" angle="50"/>
      <translate value="1.3, 0.9, 0"/>
    </transform>
    <ref id="lettered"/>
  </shape>
</scene>
