<!-- Smoke on a grid. -->
<scene version="3.0.0">
  <default name="integrator" value="volpath"/>
  <include filename="parts/camera.xml"/>
  <include filename="parts/floor.xml"/>
  <include filename="parts/lights.xml"/>
  <medium type="heterogeneous" id="smoke">
    <volume name="sigma_t" type="gridvolume">
      <string name="filename" value="parts/smoke.vol"/>
      <transform name="to_world">
        <scale value="3, 2, 2"/>
        <translate value="-1.5, 0.01, -1"/>
      </transform>
    </volume>
    <float name="scale" value="5"/>
    <rgb name="albedo" value="0.9, 0.8, 0.6"/>
    <phase type="hg">
      <float name="g" value="0.3"/>
    </phase>
  </medium>
  <shape type="cube">
    <transform name="to_world">
      <scale value="1.5, 1, 1"/>
      <translate value="0, 1.01, 0"/>
    </transform>
    <bsdf type="null"/>
    <ref name="interior" id="smoke"/>
  </shape>
</scene>
