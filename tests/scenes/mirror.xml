<!-- The conductor without a material is a perfect mirror. -->
<scene version="3.0.0">
  <bsdf type="conductor" id="subject">
    <rgb name="specular_reflectance" value="0.9, 0.7, 0.8"/>
  </bsdf>
  <include filename="parts/subjects.xml"/>
</scene>
