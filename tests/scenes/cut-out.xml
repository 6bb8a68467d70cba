<!-- Holes, which shadow rays pass too. -->
<scene version="3.0.0">
  <default name="max_depth" value="40"/>
  <bsdf type="mask" id="subject">
    <texture name="opacity" type="checkerboard">
      <float name="color0" value="0.1"/>
      <float name="color1" value="0.9"/>
      <transform name="to_uv">
        <scale value="2"/>
      </transform>
    </texture>
    <bsdf type="twosided">
      <bsdf type="diffuse">
        <rgb name="reflectance" value="0.8, 0.2, 0.1"/>
      </bsdf>
    </bsdf>
  </bsdf>
  <include filename="parts/subjects.xml"/>
</scene>
