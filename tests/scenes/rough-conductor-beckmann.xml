<!-- Beckmann metal with a given index. -->
<scene version="3.0.0">
  <bsdf type="roughconductor" id="subject">
    <float name="alpha" value="0.35"/>
    <rgb name="eta" value="0.2, 0.9, 1.1"/>
    <rgb name="k" value="3.9, 2.4, 2.2"/>
  </bsdf>
  <include filename="parts/subjects.xml"/>
</scene>
