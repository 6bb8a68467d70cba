<!-- A diffuse ball and block, for lights to shine on. -->
<scene version="3.0.0">
  <bsdf type="diffuse" id="clay">
    <rgb name="reflectance" value="0.7, 0.55, 0.4"/>
  </bsdf>
  <shape type="sphere" id="ball">
    <point name="center" value="-0.85, 0.91, 0"/>
    <float name="radius" value="0.9"/>
    <ref id="clay"/>
  </shape>
  <shape type="cube" id="block">
    <transform name="to_world">
      <scale value="0.6, 0.8, 0.6"/>
      <rotate y="1" angle="35"/>
      <translate value="1, 0.81, 0"/>
    </transform>
    <ref id="clay"/>
  </shape>
</scene>
