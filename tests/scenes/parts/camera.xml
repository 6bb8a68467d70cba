<!-- The usual view. -->
<scene version="3.0.0">
  <default name="integrator" value="path"/>
  <default name="max_depth" value="12"/>
  <integrator type="$integrator">
    <integer name="max_depth" value="$max_depth"/>
  </integrator>
  <sensor type="perspective">
    <float name="fov" value="46"/>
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
