<!-- Depth of field. -->
<scene version="3.0.0">
  <include filename="parts/integrator.xml"/>
  <include filename="parts/floor.xml"/>
  <include filename="parts/lights.xml"/>
  <include filename="parts/props.xml"/>
  <sensor type="thinlens">
    <string name="focal_length" value="45mm"/>
    <float name="aperture_radius" value="0.5"/>
    <float name="focus_distance" value="3"/>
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
