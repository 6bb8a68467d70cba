<!-- Glass with smooth normals. -->
<scene version="3.0.0">
  <include filename="parts/camera.xml"/>
  <include filename="parts/floor.xml"/>
  <include filename="parts/lights.xml"/>
  <shape type="obj">
    <string name="filename" value="parts/egg.obj"/>
    <transform name="to_world">
      <scale value="1.5, 0.8, 1"/>
      <translate value="0, 0.85, 0"/>
    </transform>
    <bsdf type="dielectric"/>
  </shape>
</scene>
