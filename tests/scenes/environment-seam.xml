<!-- The seam and a pole of an environment map, seen directly. -->
<scene version="3.0.0">
  <include filename="parts/integrator.xml"/>
  <sensor type="perspective">
    <float name="fov" value="140"/>
    <transform name="to_world">
      <lookat origin="0, 0, 0" target="0.1, 0.7, -1" up="0, 1, 0"/>
    </transform>
    <sampler type="independent">
      <integer name="sample_count" value="64"/>
    </sampler>
    <film type="hdrfilm">
      <integer name="width" value="64"/>
      <integer name="height" value="48"/>
    </film>
  </sensor>
  <emitter type="envmap">
    <string name="filename" value="parts/sky.exr"/>
  </emitter>
</scene>
