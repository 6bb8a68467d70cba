<!-- GGX metal. -->
<scene version="3.0.0">
  <bsdf type="roughconductor" id="subject">
    <string name="distribution" value="ggx"/>
    <float name="alpha" value="0.25"/>
    <string name="material" value="Cu"/>
  </bsdf>
  <include filename="parts/subjects.xml"/>
</scene>
