<!-- A bump map. -->
<scene version="3.0.0">
  <bsdf type="bumpmap" id="subject">
    <float name="scale" value="0.4"/>
    <bsdf type="diffuse">
      <float name="reflectance" value="0.7"/>
    </bsdf>
    <texture type="bitmap">
      <string name="filename" value="parts/heights.png"/>
      <boolean name="raw" value="true"/>
    </texture>
  </bsdf>
  <include filename="parts/subjects.xml"/>
</scene>
