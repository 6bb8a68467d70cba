<!-- A grey floor. -->
<scene version="3.0.0">
  <shape type="rectangle" id="floor">
    <transform name="to_world">
      <scale value="6"/>
      <rotate x="1" angle="-90"/>
    </transform>
    <bsdf type="diffuse">
      <rgb name="reflectance" value="0.5, 0.5, 0.45"/>
    </bsdf>
  </shape>
</scene>
