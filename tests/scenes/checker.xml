<!-- A checkerboard with a UV transform. -->
<scene version="3.0.0">
  <bsdf type="diffuse" id="subject">
    <texture name="reflectance" type="checkerboard">
      <rgb name="color0" value="0.8, 0.7, 0.1"/>
      <rgb name="color1" value="0.1, 0.1, 0.5"/>
      <transform name="to_uv">
        <scale value="3, 2, 1"/>
        <translate value="0.1, 0.3, 0"/>
      </transform>
    </texture>
  </bsdf>
  <include filename="parts/subjects.xml"/>
</scene>
