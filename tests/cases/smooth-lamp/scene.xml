<!-- A card with an albedo of 0.5, inside a lamp of radiance 1 that has smooth normals. It is exactly 0.5. -->
<scene version="3.0.0">
  <integrator type="path"/>
  <sensor type="perspective">
    <float name="fov" value="20"/>
    <transform name="to_world">
      <lookat origin="0, 0, 1" target="0, 0, 0" up="0, 1, 0"/>
    </transform>
  </sensor>
  <shape type="rectangle" id="card"/>
  <shape type="obj" id="lamp">
    <string name="filename" value="lamp.obj"/>
    <emitter type="area">
      <rgb name="radiance" value="1, 1, 1"/>
    </emitter>
  </shape>
</scene>
