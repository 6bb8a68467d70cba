<!-- An even sky. -->
<scene version="3.0.0">
  <include filename="parts/camera.xml"/>
  <include filename="parts/floor.xml"/>
  <include filename="parts/props.xml"/>
  <emitter type="constant">
    <rgb name="radiance" value="0.8, 0.9, 1"/>
  </emitter>
</scene>
