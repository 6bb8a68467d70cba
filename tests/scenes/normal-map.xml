<!-- A normal map. -->
<scene version="3.0.0">
  <bsdf type="normalmap" id="subject">
    <texture name="normalmap" type="bitmap">
      <string name="filename" value="parts/normals.png"/>
      <boolean name="raw" value="true"/>
    </texture>
    <bsdf type="roughplastic">
      <float name="alpha" value="0.3"/>
    </bsdf>
  </bsdf>
  <include filename="parts/subjects.xml"/>
</scene>
