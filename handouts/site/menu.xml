<navindex>
  <tab type="mainpage" visible="yes" title="Start here"/>
  <tab type="pages" visible="yes" title="Contents" intro="The handouts and the guide."/>
  <tab type="files" visible="yes" title="Headers and skeletons">
    <tab type="filelist" visible="yes" title="By file" intro="What a lab gives you, and common/."/>
    <tab type="globals" visible="yes" title="By name" intro=""/>
  </tab>
</navindex>
