<Game id="think"/>
