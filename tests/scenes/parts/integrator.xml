<!-- The integrator, which a scene can choose with defaults of its own. -->
<scene version="3.0.0">
  <default name="integrator" value="path"/>
  <default name="max_depth" value="12"/>
  <integrator type="$integrator">
    <integer name="max_depth" value="$max_depth"/>
  </integrator>
</scene>
