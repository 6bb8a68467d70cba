<!-- An sRGB image with a UV transform, mirrored at its edges. -->
<scene version="3.0.0">
  <bsdf type="diffuse" id="subject">
    <texture name="reflectance" type="bitmap">
      <string name="filename" value="parts/letter.png"/>
      <string name="wrap_mode" value="mirror"/>
      <transform name="to_uv">
        <scale value="2, 1.5, 1"/>
        <rotate z="1" angle="20"/>
        <translate value="0.2, 0.1, 0"/>
      </transform>
    </texture>
  </bsdf>
  <include filename="parts/subjects.xml"/>
</scene>
