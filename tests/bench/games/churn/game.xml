<Game id="churn" title="Churn" gravity="0">
  <Global type="Gun"/>
</Game>
