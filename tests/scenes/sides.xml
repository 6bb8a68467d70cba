<!-- One-sided and two-sided sheets, from in front and from behind. -->
<scene version="3.0.0">
  <include filename="parts/camera.xml"/>
  <include filename="parts/floor.xml"/>
  <include filename="parts/lights.xml"/>
  <shape type="rectangle">
    <transform name="to_world">
      <scale value="0.55"/>
      <rotate y="1" angle="170"/>
      <translate value="-1.2, 1.5, 0"/>
    </transform>
    <bsdf type="diffuse">
      <rgb name="reflectance" value="0.8, 0.2, 0.1"/>
    </bsdf>
  </shape>
  <shape type="rectangle">
    <transform name="to_world">
      <scale value="0.55"/>
      <rotate y="1" angle="170"/>
      <translate value="0, 1.5, 0"/>
    </transform>
    <bsdf type="twosided">
      <bsdf type="diffuse">
        <rgb name="reflectance" value="0.8, 0.2, 0.1"/>
      </bsdf>
    </bsdf>
  </shape>
  <shape type="rectangle">
    <transform name="to_world">
      <scale value="0.55"/>
      <rotate y="1" angle="170"/>
      <translate value="1.2, 1.5, 0"/>
    </transform>
    <bsdf type="twosided">
      <bsdf type="diffuse">
        <rgb name="reflectance" value="0.8, 0.2, 0.1"/>
      </bsdf>
      <bsdf type="diffuse">
        <rgb name="reflectance" value="0.1, 0.3, 0.8"/>
      </bsdf>
    </bsdf>
  </shape>
  <shape type="rectangle">
    <transform name="to_world">
      <scale value="0.4"/>
      <rotate y="1" angle="10"/>
      <translate value="-0.6, 0.45, 0"/>
    </transform>
    <bsdf type="twosided">
      <bsdf type="diffuse">
        <rgb name="reflectance" value="0.8, 0.2, 0.1"/>
      </bsdf>
      <bsdf type="diffuse">
        <rgb name="reflectance" value="0.1, 0.3, 0.8"/>
      </bsdf>
    </bsdf>
  </shape>
  <shape type="rectangle">
    <transform name="to_world">
      <scale value="0.4"/>
      <rotate y="1" angle="180"/>
      <translate value="0.6, 0.45, 0"/>
    </transform>
    <boolean name="flip_normals" value="true"/>
    <bsdf type="diffuse">
      <rgb name="reflectance" value="0.1, 0.3, 0.8"/>
    </bsdf>
  </shape>
</scene>
