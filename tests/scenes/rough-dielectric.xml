<!-- Frosted GGX glass. -->
<scene version="3.0.0">
  <bsdf type="roughdielectric" id="subject">
    <string name="distribution" value="ggx"/>
    <float name="alpha" value="0.2"/>
  </bsdf>
  <include filename="parts/subjects.xml"/>
</scene>
