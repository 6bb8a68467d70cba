<!-- Mitsuba counts segments: 3 is two scatters. -->
<scene version="3.0.0">
  <default name="max_depth" value="3"/>
  <include filename="parts/camera.xml"/>
  <include filename="parts/floor.xml"/>
  <include filename="parts/props.xml"/>
  <include filename="parts/lights.xml"/>
</scene>
