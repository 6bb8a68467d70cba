<!-- A sampled reflectance, under an even spectrum of light. -->
<scene version="3.0.0">
  <emitter type="point">
    <point name="position" value="2, 3, 3"/>
    <spectrum name="intensity" value="12"/>
  </emitter>
  <bsdf type="diffuse" id="subject">
    <spectrum name="reflectance" value="400:0.1, 500:0.2, 600:0.8, 700:0.7"/>
  </bsdf>
  <include filename="parts/subjects.xml"/>
</scene>
