<!-- A medium in a medium in a medium. -->
<scene version="3.0.0">
  <default name="integrator" value="volpath"/>
  <include filename="parts/camera.xml"/>
  <include filename="parts/floor.xml"/>
  <include filename="parts/lights.xml"/>
  <medium type="homogeneous" id="outer">
    <rgb name="sigma_t" value="0.3, 0.3, 0.3"/>
    <rgb name="albedo" value="0.6, 0.8, 0.95"/>
  </medium>
  <medium type="homogeneous" id="middle">
    <rgb name="sigma_t" value="0.25, 0.5, 0.75"/>
    <float name="scale" value="2"/>
    <rgb name="albedo" value="0.9, 0.7, 0.5"/>
    <phase type="hg">
      <float name="g" value="0.3"/>
    </phase>
  </medium>
  <medium type="homogeneous" id="core">
    <rgb name="sigma_t" value="1, 1, 1"/>
    <float name="scale" value="6"/>
    <rgb name="albedo" value="0.2, 0.9, 0.3"/>
  </medium>
  <shape type="cube">
    <transform name="to_world">
      <scale value="1.5, 1, 1.1"/>
      <translate value="0, 1.01, 0"/>
    </transform>
    <bsdf type="null"/>
    <ref name="interior" id="outer"/>
  </shape>
  <shape type="sphere">
    <point name="center" value="0, 1, 0"/>
    <float name="radius" value="0.9"/>
    <bsdf type="dielectric">
      <float name="int_ior" value="1.2"/>
    </bsdf>
    <ref name="interior" id="middle"/>
    <ref name="exterior" id="outer"/>
  </shape>
  <shape type="sphere">
    <point name="center" value="0.2, 1, 0"/>
    <float name="radius" value="0.45"/>
    <bsdf type="null"/>
    <ref name="interior" id="core"/>
    <ref name="exterior" id="middle"/>
  </shape>
</scene>
