<!-- Parallel light. -->
<scene version="3.0.0">
  <include filename="parts/camera.xml"/>
  <include filename="parts/floor.xml"/>
  <include filename="parts/props.xml"/>
  <emitter type="directional">
    <vector name="direction" value="1, -2, -1"/>
    <rgb name="irradiance" value="3, 2.5, 2"/>
  </emitter>
</scene>
