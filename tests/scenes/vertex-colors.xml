<!-- Colours at vertices. -->
<scene version="3.0.0">
  <include filename="parts/camera.xml"/>
  <include filename="parts/floor.xml"/>
  <include filename="parts/lights.xml"/>
  <shape type="ply">
    <string name="filename" value="parts/egg.ply"/>
    <transform name="to_world">
      <scale value="1.6, 0.8, 1"/>
      <translate value="0, 0.85, 0"/>
    </transform>
    <bsdf type="diffuse">
      <texture name="reflectance" type="mesh_attribute">
        <string name="name" value="vertex_color"/>
      </texture>
    </bsdf>
  </shape>
</scene>
