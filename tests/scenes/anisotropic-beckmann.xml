<!-- Brushed Beckmann glass. -->
<scene version="3.0.0">
  <bsdf type="roughdielectric" id="subject">
    <float name="alpha_u" value="0.4"/>
    <float name="alpha_v" value="0.1"/>
  </bsdf>
  <include filename="parts/subjects.xml"/>
</scene>
