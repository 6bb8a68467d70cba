<!-- A ball and a block of the material "subject", on the usual stage. -->
<scene version="3.0.0">
  <include filename="camera.xml"/>
  <include filename="floor.xml"/>
  <include filename="lights.xml"/>
  <shape type="sphere" id="ball">
    <point name="center" value="-0.85, 0.91, 0"/>
    <float name="radius" value="0.9"/>
    <ref id="subject"/>
  </shape>
  <shape type="cube" id="block">
    <transform name="to_world">
      <scale value="0.6, 0.8, 0.6"/>
      <rotate y="1" angle="35"/>
      <translate value="1, 0.81, 0"/>
    </transform>
    <ref id="subject"/>
  </shape>
</scene>
