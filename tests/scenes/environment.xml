<!-- A turned environment map with a sun. -->
<scene version="3.0.0">
  <include filename="parts/camera.xml"/>
  <include filename="parts/floor.xml"/>
  <include filename="parts/props.xml"/>
  <emitter type="envmap">
    <string name="filename" value="parts/sky.exr"/>
    <float name="scale" value="0.8"/>
    <transform name="to_world">
      <rotate y="1" angle="-70"/>
      <rotate x="1" angle="15"/>
    </transform>
  </emitter>
</scene>
