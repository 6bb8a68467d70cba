<!-- The inside of a glowing sphere. -->
<scene version="3.0.0">
  <include filename="parts/camera.xml"/>
  <include filename="parts/floor.xml"/>
  <include filename="parts/props.xml"/>
  <shape type="sphere">
    <float name="radius" value="9"/>
    <boolean name="flip_normals" value="true"/>
    <emitter type="area">
      <rgb name="radiance" value="0.7, 0.6, 0.5"/>
    </emitter>
    <bsdf type="diffuse">
      <float name="reflectance" value="0.3"/>
    </bsdf>
  </shape>
</scene>
