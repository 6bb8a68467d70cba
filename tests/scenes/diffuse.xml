<!-- Diffuse surfaces. -->
<scene version="3.0.0">
  <bsdf type="diffuse" id="subject">
    <rgb name="reflectance" value="0.8, 0.4, 0.2"/>
  </bsdf>
  <include filename="parts/subjects.xml"/>
</scene>
