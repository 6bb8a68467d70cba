<!-- A lamp with an image on it. -->
<scene version="3.0.0">
  <include filename="parts/camera.xml"/>
  <include filename="parts/floor.xml"/>
  <include filename="parts/props.xml"/>
  <shape type="rectangle">
    <transform name="to_world">
      <scale value="1.6"/>
      <lookat origin="-1.5, 2, -2" target="0.5, 1, 2" up="0, 1, 0"/>
    </transform>
    <emitter type="area">
      <texture name="radiance" type="bitmap">
        <string name="filename" value="parts/letter.png"/>
      </texture>
    </emitter>
  </shape>
</scene>
