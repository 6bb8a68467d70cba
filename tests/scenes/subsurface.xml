<!-- A medium behind glass, scattering backwards. -->
<scene version="3.0.0">
  <default name="integrator" value="volpath"/>
  <default name="max_depth" value="32"/>
  <include filename="parts/camera.xml"/>
  <include filename="parts/floor.xml"/>
  <include filename="parts/lights.xml"/>
  <medium type="homogeneous" id="filling">
    <rgb name="sigma_t" value="1, 0.8, 0.6"/>
    <float name="scale" value="3"/>
    <rgb name="albedo" value="0.95, 0.85, 0.7"/>
    <phase type="hg">
      <float name="g" value="-0.3"/>
    </phase>
  </medium>
  <shape type="sphere">
    <point name="center" value="-0.85, 0.91, 0"/>
    <float name="radius" value="0.9"/>
    <bsdf type="dielectric">
      <float name="int_ior" value="1.33"/>
    </bsdf>
    <ref name="interior" id="filling"/>
  </shape>
  <shape type="cube">
    <transform name="to_world">
      <scale value="0.6, 0.8, 0.6"/>
      <rotate y="1" angle="35"/>
      <translate value="1, 0.81, 0"/>
    </transform>
    <bsdf type="dielectric">
      <float name="int_ior" value="1.33"/>
    </bsdf>
    <ref name="interior" id="filling"/>
  </shape>
</scene>
