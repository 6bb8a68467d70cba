<!-- Glass by name, with tints. -->
<scene version="3.0.0">
  <bsdf type="dielectric" id="subject">
    <string name="int_ior" value="diamond"/>
    <string name="ext_ior" value="water"/>
    <rgb name="specular_transmittance" value="0.9, 1, 0.8"/>
  </bsdf>
  <include filename="parts/subjects.xml"/>
</scene>
