<!-- Smooth plastic. -->
<scene version="3.0.0">
  <bsdf type="plastic" id="subject">
    <rgb name="diffuse_reflectance" value="0.7, 0.3, 0.1"/>
  </bsdf>
  <include filename="parts/subjects.xml"/>
</scene>
