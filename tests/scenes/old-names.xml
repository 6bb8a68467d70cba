<!-- The camelCase of files from before Mitsuba 2. -->
<scene version="0.6.0">
  <integrator type="path">
    <integer name="maxDepth" value="6"/>
  </integrator>
  <sensor type="perspective">
    <float name="fov" value="35"/>
    <string name="fovAxis" value="y"/>
    <transform name="toWorld">
      <lookat origin="0.6, 2.4, 4.6" target="0, 0.8, 0" up="0, 1, 0"/>
    </transform>
    <film type="hdrfilm">
      <integer name="width" value="64"/>
      <integer name="height" value="48"/>
    </film>
  </sensor>
  <shape type="sphere">
    <point name="center" x="0" y="1" z="0"/>
    <float name="radius" value="1.3"/>
    <bsdf type="plastic">
      <float name="intIOR" value="1.8"/>
      <texture name="diffuseReflectance" type="checkerboard">
        <float name="uscale" value="3"/>
        <float name="vscale" value="2"/>
        <rgb name="color0" value="0.8, 0.6, 0.1"/>
      </texture>
    </bsdf>
  </shape>
  <emitter type="constant">
    <rgb name="radiance" value="1, 1, 1"/>
  </emitter>
</scene>
