<!-- Beckmann plastic. -->
<scene version="3.0.0">
  <bsdf type="roughplastic" id="subject">
    <rgb name="diffuse_reflectance" value="0.1, 0.5, 0.7"/>
    <float name="alpha" value="0.2"/>
  </bsdf>
  <include filename="parts/subjects.xml"/>
</scene>
