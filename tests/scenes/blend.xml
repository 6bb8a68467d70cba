<!-- A textured blend of two materials. -->
<scene version="3.0.0">
  <bsdf type="blendbsdf" id="subject">
    <texture name="weight" type="checkerboard">
      <float name="color0" value="0.15"/>
      <float name="color1" value="0.8"/>
      <transform name="to_uv">
        <scale value="2"/>
      </transform>
    </texture>
    <bsdf type="diffuse">
      <rgb name="reflectance" value="0.8, 0.2, 0.1"/>
    </bsdf>
    <bsdf type="roughconductor">
      <float name="alpha" value="0.2"/>
    </bsdf>
  </bsdf>
  <include filename="parts/subjects.xml"/>
</scene>
