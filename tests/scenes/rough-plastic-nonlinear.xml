<!-- GGX plastic whose colour deepens under the coat. -->
<scene version="3.0.0">
  <bsdf type="roughplastic" id="subject">
    <string name="distribution" value="ggx"/>
    <rgb name="diffuse_reflectance" value="0.9, 0.6, 0.3"/>
    <float name="alpha" value="0.3"/>
    <boolean name="nonlinear" value="true"/>
  </bsdf>
  <include filename="parts/subjects.xml"/>
</scene>
