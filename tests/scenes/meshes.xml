<!-- OBJ flips v and PLY does not. Normals are smoothed unless told otherwise. -->
<scene version="3.0.0">
  <include filename="parts/camera.xml"/>
  <include filename="parts/floor.xml"/>
  <include filename="parts/lights.xml"/>
  <bsdf type="diffuse" id="lettered">
    <texture name="reflectance" type="bitmap">
      <string name="filename" value="parts/letter.png"/>
    </texture>
  </bsdf>
  <shape type="obj">
    <string name="filename" value="parts/egg.obj"/>
    <transform name="to_world">
      <scale value="0.7, 0.8, 0.5"/>
      <translate value="-1.3, 0.85, 0"/>
    </transform>
    <ref id="lettered"/>
  </shape>
  <shape type="ply">
    <string name="filename" value="parts/egg.ply"/>
    <transform name="to_world">
      <scale value="0.7"/>
      <translate value="0, 0.85, 0"/>
    </transform>
    <boolean name="face_normals" value="true"/>
    <ref id="lettered"/>
  </shape>
  <shape type="serialized">
    <string name="filename" value="parts/eggs.serialized"/>
    <transform name="to_world">
      <scale value="0.7"/>
      <translate value="1.3, 0.85, 0"/>
    </transform>
    <ref id="lettered"/>
    <integer name="shape_index" value="1"/>
  </shape>
</scene>
