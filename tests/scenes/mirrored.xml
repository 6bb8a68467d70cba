<!-- What a mirroring does to the front of each kind of shape. -->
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
      <scale value="-0.45, 0.45, 1"/>
      <rotate y="1" angle="0"/>
      <translate value="-1.3, 1.5, 0"/>
    </transform>
    <ref id="lettered"/>
  </shape>
  <shape type="disk">
    <transform name="to_world">
      <scale value="-0.45, 0.45, 1"/>
      <rotate y="1" angle="0"/>
      <translate value="0, 1.5, 0"/>
    </transform>
    <ref id="lettered"/>
  </shape>
  <shape type="sphere">
    <transform name="to_world">
      <scale value="-0.45, 0.45, 0.45"/>
      <rotate y="1" angle="0"/>
      <translate value="1.3, 1.5, 0"/>
    </transform>
    <ref id="lettered"/>
  </shape>
  <shape type="cube">
    <transform name="to_world">
      <scale value="-0.4, 0.4, 0.4"/>
      <rotate y="1" angle="20"/>
      <translate value="-1.3, 0.45, 0"/>
    </transform>
    <ref id="lettered"/>
  </shape>
  <shape type="obj">
    <transform name="to_world">
      <scale value="-0.4, 0.4, 0.4"/>
      <rotate y="1" angle="0"/>
      <translate value="0, 0.45, 0"/>
    </transform>
    <string name="filename" value="parts/egg.obj"/>
    <ref id="lettered"/>
  </shape>
  <shape type="obj">
    <transform name="to_world">
      <scale value="-0.4, 0.4, 0.4"/>
      <rotate y="1" angle="0"/>
      <translate value="1.3, 0.45, 0"/>
    </transform>
    <string name="filename" value="parts/egg.obj"/>
    <boolean name="flip_normals" value="true"/>
    <ref id="lettered"/>
  </shape>
</scene>
