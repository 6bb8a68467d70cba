<!-- A spot light. -->
<scene version="3.0.0">
  <include filename="parts/camera.xml"/>
  <include filename="parts/floor.xml"/>
  <include filename="parts/props.xml"/>
  <emitter type="spot">
    <transform name="to_world">
      <lookat origin="-1.5, 4, 3" target="0, 0.5, 0" up="0, 1, 0"/>
    </transform>
    <rgb name="intensity" value="50, 45, 35"/>
    <float name="cutoff_angle" value="28"/>
    <float name="beam_width" value="10"/>
  </emitter>
</scene>
