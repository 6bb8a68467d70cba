<!-- Lamps of each shape. -->
<scene version="3.0.0">
  <include filename="parts/camera.xml"/>
  <include filename="parts/floor.xml"/>
  <include filename="parts/props.xml"/>
  <shape type="sphere">
    <point name="center" value="-1.7, 0.4, 1.2"/>
    <float name="radius" value="0.3"/>
    <emitter type="area">
      <rgb name="radiance" value="8, 4, 2"/>
    </emitter>
  </shape>
  <shape type="disk">
    <transform name="to_world">
      <scale value="0.6"/>
      <lookat origin="2.5, 2.5, 1.5" target="0, 0, 0" up="0, 1, 0"/>
    </transform>
    <emitter type="area">
      <rgb name="radiance" value="2, 4, 9"/>
    </emitter>
  </shape>
  <shape type="obj">
    <string name="filename" value="parts/egg.obj"/>
    <boolean name="face_normals" value="true"/>
    <transform name="to_world">
      <scale value="0.3"/>
      <translate value="0.3, 0.4, 1.4"/>
    </transform>
    <emitter type="area">
      <rgb name="radiance" value="2, 6, 2"/>
    </emitter>
    <bsdf type="diffuse"/>
  </shape>
</scene>
