<!-- Fog around the camera, with a lamp and a point light in it. -->
<scene version="3.0.0">
  <default name="integrator" value="volpath"/>
  <include filename="parts/integrator.xml"/>
  <include filename="parts/floor.xml"/>
  <include filename="parts/props.xml"/>
  <medium type="homogeneous" id="fog">
    <rgb name="sigma_t" value="0.1, 0.15, 0.22"/>
    <rgb name="albedo" value="0.8, 0.8, 0.8"/>
    <phase type="hg">
      <float name="g" value="0.4"/>
    </phase>
  </medium>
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
    <ref id="fog"/>
  </sensor>
  <shape type="sphere">
    <point name="center" value="-2, 3, 1"/>
    <float name="radius" value="0.5"/>
    <emitter type="area">
      <rgb name="radiance" value="12, 10, 6"/>
    </emitter>
  </shape>
  <emitter type="point">
    <point name="position" value="4, 3, 2"/>
    <rgb name="intensity" value="6, 10, 16"/>
  </emitter>
</scene>
