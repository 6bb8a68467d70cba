<!-- Unfiltered smoke with a grid of colours. -->
<scene version="3.0.0">
  <default name="integrator" value="volpath"/>
  <include filename="parts/camera.xml"/>
  <include filename="parts/floor.xml"/>
  <include filename="parts/lights.xml"/>
  <medium type="heterogeneous" id="smoke">
    <volume name="sigma_t" type="gridvolume">
      <string name="filename" value="parts/smoke.vol"/>
      <string name="filter_type" value="nearest"/>
      <transform name="to_world">
        <scale value="3, 2, 2"/>
        <translate value="-1.5, 0.01, -1"/>
      </transform>
    </volume>
    <float name="scale" value="4"/>
    <volume name="albedo" type="gridvolume">
      <string name="filename" value="parts/tints.vol"/>
      <transform name="to_world">
        <scale value="3, 2, 2"/>
        <translate value="-1.5, 0.01, -1"/>
      </transform>
    </volume>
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
