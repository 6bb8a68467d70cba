<!-- Thin glass. -->
<scene version="3.0.0">
  <bsdf type="thindielectric" id="subject">
    <float name="int_ior" value="2.2"/>
  </bsdf>
  <include filename="parts/subjects.xml"/>
</scene>
