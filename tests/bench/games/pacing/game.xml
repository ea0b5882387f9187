<Game id="bench-pacing" title="Frame pacing" script_seconds="60">
  <Global type="Churner"/>
</Game>
