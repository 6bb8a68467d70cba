<!-- A shifted view between near and far planes. -->
<scene version="3.0.0">
  <include filename="parts/integrator.xml"/>
  <include filename="parts/floor.xml"/>
  <include filename="parts/lights.xml"/>
  <include filename="parts/props.xml"/>
  <sensor type="perspective">
    <float name="fov" value="35"/>
    <string name="fov_axis" value="smaller"/>
    <float name="near_clip" value="4.1"/>
    <float name="far_clip" value="6.5"/>
    <float name="principal_point_offset_x" value="0.15"/>
    <float name="principal_point_offset_y" value="-0.1"/>
    <transform name="to_world">
      <lookat origin="0.6, 2.4, 4.6" target="0, 0.8, 0" up="0, 1, 0"/>
    </transform>
    <sampler type="independent">
      <integer name="sample_count" value="64"/>
    </sampler>
    <film type="hdrfilm">
      <integer name="width" value="64"/>
      <integer name="height" value="48"/>
    </film>
  </sensor>
</scene>
