<!-- A lamp at the upper left, and a dim sky. -->
<scene version="3.0.0">
  <shape type="rectangle" id="lamp">
    <transform name="to_world">
      <lookat origin="-2.5, 4, 2" target="0, 0.8, 0" up="0, 1, 0"/>
    </transform>
    <emitter type="area">
      <rgb name="radiance" value="9, 8, 7"/>
    </emitter>
  </shape>
  <emitter type="constant" id="sky">
    <rgb name="radiance" value="0.25, 0.3, 0.4"/>
  </emitter>
</scene>
