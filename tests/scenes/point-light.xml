<!-- Two point lights. -->
<scene version="3.0.0">
  <include filename="parts/camera.xml"/>
  <include filename="parts/floor.xml"/>
  <include filename="parts/props.xml"/>
  <emitter type="point">
    <point name="position" value="-1, 3, 2.5"/>
    <rgb name="intensity" value="20, 16, 12"/>
  </emitter>
  <emitter type="point">
    <transform name="to_world">
      <translate value="2.5, 1, 1.5"/>
    </transform>
    <rgb name="intensity" value="1, 2, 4"/>
  </emitter>
</scene>
