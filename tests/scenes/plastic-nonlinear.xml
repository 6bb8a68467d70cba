<!-- Smooth plastic whose colour deepens under the coat. -->
<scene version="3.0.0">
  <bsdf type="plastic" id="subject">
    <rgb name="diffuse_reflectance" value="0.9, 0.5, 0.2"/>
    <float name="int_ior" value="1.9"/>
    <boolean name="nonlinear" value="true"/>
  </bsdf>
  <include filename="parts/subjects.xml"/>
</scene>
