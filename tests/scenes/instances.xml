<!-- A shape group, turned, stretched and mirrored. -->
<scene version="3.0.0">
  <include filename="parts/camera.xml"/>
  <include filename="parts/floor.xml"/>
  <include filename="parts/lights.xml"/>
  <bsdf type="diffuse" id="lettered">
    <texture name="reflectance" type="bitmap">
      <string name="filename" value="parts/letter.png"/>
    </texture>
  </bsdf>
  <shape type="shapegroup" id="pair">
    <shape type="obj">
      <string name="filename" value="parts/egg.obj"/>
      <ref id="lettered"/>
    </shape>
    <shape type="sphere">
      <point name="center" value="0.3, 1.3, 0"/>
      <float name="radius" value="0.4"/>
      <bsdf type="conductor"/>
    </shape>
  </shape>
  <shape type="instance">
    <transform name="to_world">
      <scale value="0.55"/>
      <translate value="-1.3, 0.56, 0"/>
    </transform>
    <ref id="pair"/>
  </shape>
  <shape type="instance">
    <transform name="to_world">
      <scale value="-0.7, 0.6, 0.4"/>
      <rotate y="1" angle="30"/>
      <translate value="0, 0.61, 0"/>
    </transform>
    <ref id="pair"/>
  </shape>
  <shape type="instance">
    <transform name="to_world">
      <scale value="0.5"/>
      <rotate z="1" angle="-30"/>
      <translate value="1.2, 0.6, 0.4"/>
    </transform>
    <ref id="pair"/>
  </shape>
</scene>
