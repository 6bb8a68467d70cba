<!-- A linear image, unfiltered and clamped. -->
<scene version="3.0.0">
  <bsdf type="diffuse" id="subject">
    <texture name="reflectance" type="bitmap">
      <string name="filename" value="parts/letter.png"/>
      <boolean name="raw" value="true"/>
      <string name="filter_type" value="nearest"/>
      <string name="wrap_mode" value="clamp"/>
      <transform name="to_uv">
        <scale value="1.3"/>
      </transform>
    </texture>
  </bsdf>
  <include filename="parts/subjects.xml"/>
</scene>
